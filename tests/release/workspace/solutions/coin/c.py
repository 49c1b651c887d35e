import random
lambda n:"".join(random.choices("HT",k=n))