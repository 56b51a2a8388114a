# Completion for findings. Load it with: findings completion fish | source
function __findings_complete
    set -l word (commandline -ct | string unescape)
    set -l found (findings completion fish -- (commandline -opc)[2..] "$word" 2>/dev/null)
    if set -q found[1]
        printf '%s\n' $found
    else
        __fish_complete_path "$word"
    end
end
complete -c findings -f -k -a '(__findings_complete)'
