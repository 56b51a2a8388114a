# Completion for findings. Load it with: eval "$(findings completion bash)"
_findings() {
  local line=${COMP_LINE:0:COMP_POINT} words value
  # COMP_WORDS would split KEY=VALUE in three. Without -r, read takes "a\ b" as one word.
  # shellcheck disable=SC2162
  read -a words <<<"$line"
  [[ $line == *[^\\][[:space:]] ]] && words+=("")
  local word=${words[${#words[@]} - 1]}
  # Bash replaces only what follows the last = or colon.
  local kept=${word%"$2"}
  COMPREPLY=()
  while IFS=$'\t' read -r value _; do
    printf -v value %q "${value#"$kept"}"
    COMPREPLY+=("${value//\\,/,}")
  done < <(findings completion bash -- "${words[@]:1}" 2>/dev/null)
  if [[ ${#COMPREPLY[@]} == 1 && ${COMPREPLY[0]} == *= ]]; then compopt -o nospace 2>/dev/null; fi
  return 0
}
complete -o default -F _findings findings
