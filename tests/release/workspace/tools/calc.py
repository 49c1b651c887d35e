import sys

line = input()
print(eval(open(sys.argv[1]).read(), {"line": line}))
