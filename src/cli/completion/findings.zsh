#compdef findings
# Completion for findings. Load it, after compinit, with: eval "$(findings completion zsh)"
_findings() {
  local line value
  local -a whole keys
  for line in ${(f)"$(findings completion zsh -- "${(@Q)words[2,CURRENT]}" 2>/dev/null)"}; do
    value=${line%%$'\t'*}
    line=${${value//\\/\\\\}//:/\\:}${${line#"$value"}/$'\t'/:}
    if [[ $value == *= ]]; then keys+=("$line"); else whole+=("$line"); fi
  done
  if (( $#whole + $#keys )); then
    _describe findings whole -M 'm:{a-zA-Z}={A-Za-z}' -- keys -S ''
  else
    _files
  fi
}
if [[ $funcstack[1] == _findings ]]; then _findings "$@"; else compdef _findings findings; fi
