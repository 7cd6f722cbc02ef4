# Bash completion for flipbook. Commands, options and scenes come from the program itself.
_flipbook() {
    local offers current=${COMP_WORDS[COMP_CWORD]}
    offers=$("$1" --complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null | cut -f1)
    mapfile -t COMPREPLY < <(compgen -W "${offers%:files}" -- "$current")
    # With no other match, -o default offers the files.
    if [[ $offers == *:files && ${#COMPREPLY[@]} -gt 0 ]]; then
        compopt -o filenames
        mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$current")
    fi
}
complete -o default -F _flipbook flipbook
