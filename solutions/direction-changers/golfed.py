def f(s):
 *o,=s;d=w=s.find('|')
 for p,c in enumerate(s):
  for c in('@'<c<'V')*2*s:d=[d,-w,-1,1,w][ord(s[p])%32%5];b=s[p+d]in'-|X';o[p]=o[p].strip(' .')or'.*'[b];p+=d-d*b
 return''.join(o)