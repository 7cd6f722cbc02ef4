#compdef flipbook
# Zsh completion for flipbook. Commands, options and scenes come from the program itself.
local -a offers described
local missed=1
offers=(${(f)"$($words[1] --complete "${(@)words[2,CURRENT]}" 2>/dev/null)"})
described=(${${offers:#:files}/$'\t'/:})
_describe flipbook described && missed=0
[[ $offers[-1] == :files ]] && _files && missed=0
return missed
