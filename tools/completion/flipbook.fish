# Fish completion for flipbook. Commands, options and scenes come from the program itself.
function __flipbook_offers
    set -l words (commandline -opc)
    set -l current (commandline -ct)
    $words[1] --complete $words[2..-1] "$current" 2>/dev/null
end
complete -c flipbook --no-files -a '(__flipbook_offers | string match -v :files)'
complete -c flipbook --force-files -n 'contains -- :files (__flipbook_offers)'
