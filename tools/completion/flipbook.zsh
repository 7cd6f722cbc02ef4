#compdef flipbook
# Zsh completion for flipbook. Commands, options and scenes come from the program itself.
local -a offers
offers=(${(f)"$($words[1] --complete "${(@)words[2,CURRENT]}" 2>/dev/null)"})
offers=(${offers/$'\t'/:})
_describe flipbook offers || _files
