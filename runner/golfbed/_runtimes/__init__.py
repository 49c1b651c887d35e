"""How each language runs. All policy on forks, warm starts and hash seeds is here."""
