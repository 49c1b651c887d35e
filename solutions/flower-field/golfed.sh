mapfile a
for r in "${a[@]}";{ p=$q q=\ $r n=\ ${a[++y]} x=
for((;x<${#r};)){ t=${p:x:3}${q:x:3}${n:x:3} t=${t//[^*]} c=${r:x++:1}
[[ $c$t = \ ?* ]]&&c=${#t}
printf "$c";} }