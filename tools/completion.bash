# Bash completion for flipbook. Commands, options and scenes come from the program itself.
_flipbook() {
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
    local command=${COMP_WORDS[1]} words=
    if ((COMP_CWORD == 1)); then
        words="--help --version $("$1" --help | awk '/^Commands:/ { on = 1; next } /^$/ { on = 0 } on { print $1 }')"
    elif [[ $current == -* ]]; then
        words=$("$1" "$command" --help 2>/dev/null | sed -nE 's/^  (-., |    )(--[a-z-]+).*/\2/p')
    elif [[ $previous == --backend ]]; then
        words="osmesa egl gpu"
    elif [[ $previous == --from ]] || [[ $COMP_CWORD == 2 && $command =~ ^(render|sheet|info)$ ]]; then
        words=$("$1" list --quiet)
    elif [[ $previous =~ ^--[a-z-]+$ ]]; then # help shows a choice as a|b|c
        words=$("$1" "$command" --help 2>/dev/null | sed -nE "s/^ +$previous ([a-z]+\|[a-z|]+).*/\1/p" | tr '|' ' ')
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}
complete -o default -F _flipbook flipbook
