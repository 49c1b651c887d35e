IFS=
read r;for((e=$?;!e;)){ read n;e=$? p=$q q=\ $r x=
for((;x<${#r};)){ t=\ $n t=${p:x:3}${q:x:3}${t:x:3} t=${t//[^*]} c=${r:x++:1}
[[ $c$t = \ ?* ]]&&c=${#t}
printf "$c";}
echo;r=$n;}