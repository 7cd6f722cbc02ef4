# Bash completion for flipbook. Commands, options and scenes come from the program itself.
_flipbook() {
    local words
    words=$("$1" --complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null | cut -f1)
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "${COMP_WORDS[COMP_CWORD]}")
}
complete -o default -F _flipbook flipbook
