from random import*
def f(w,h,s):
 R=randrange;w*=15;h*=5;G=i=t=p=0
 while i-5*s|t:
  if(w*h>p>p%w>t%N)-1:G=k=0;p=R(3,w,15)+w*R(1,h,5);i=4
  N=~k&(k:=8**w//~-2**w*73<<p);t=G&N*7;G^=t^N|16<<p+w;i+=1;d=i%5and d or[3,-3,w,-w][R(4)];p+=d
 print("P2",w//3,h,*f"{G|3<<w*h:o}")