" Entities are coloured by the server; this marks what is not a token.
if exists('b:current_syntax')
  finish
endif

syntax match conllDocStart /^-DOCSTART-.*/
" A line that starts with # and ends in a tag is a token.
syntax match conllComment /\v^#(.*\s(O|[BIESLUMW]-\S+)\s*$)@!\s.*/
syntax match conllOutside /\v\s@1<=O(\s|$)@=/

highlight default link conllDocStart Comment
highlight default link conllComment Comment
highlight default link conllOutside NonText

let b:current_syntax = 'conll'
