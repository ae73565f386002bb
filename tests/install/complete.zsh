# Usage: zsh -f complete.zsh DIRECTORY LINE
# Types LINE and a tab into a real zsh that has DIRECTORY's completions, and prints the line as it then is.
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell "fpath=(${(q)1} \$fpath); autoload -U compinit; compinit -u -D; bindkey -e"
zpty -w shell 'report() { print -r -- "<<""$BUFFER>>""done" }; zle -N report; bindkey "^T" report; print rea""dy'
zpty -r shell reply '*ready*'
zpty -w -n shell "$2"$'\t\C-t'
zpty -r shell reply '*>>done*'
zpty -d shell
print -r -- ${${reply##*<<}%%>>*}
