version: 1
languages:
  python: {env: {GREETING: hello}}
  calc:
    title: Calc
    extensions: [.calc]
    run: ["{python}", "{workspace}/tools/calc.py", "{source}"]
    version_command: ["{python}", -c, "print('calc 1.0')"]
    echo: line
    highlight: python
  wheel:
    extensions: [.wheel]
    engine: jq-wheel
    output: json
    run: [jq, -s, -R, -c, -f, "{source}"]
