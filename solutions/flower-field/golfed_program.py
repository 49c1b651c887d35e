g=*open(0),
y=0
for r in g:
 y+=1;b=0,*zip(r,*g[-2%y:y+1])
 for c in r:print(str(b[:3]).count(c+"'*")or c,end='');_,*b=b