from random import*
def f(w,h,s,P=[-9**9]*5):
 w*=5;*Z,=range(w*h*5);N=lambda z:[1%v+2for u in P if(v:=abs(u-z)+1)%w<=2>v/w]
 while P[::-1].index(p:=P[0])-5*s:P=choice([Z[q:p:d]+P for q in Z[2::5]if q//w%5==2if abs(d:=(p-q)//5)in[1,w]>[sum(N(q+d))%9]or p<0]or[P[-5:]])
 print("P2",w,5*h,5,*[sum({*N(z)[:3]})for z in Z])