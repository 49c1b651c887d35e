"""Code that runs outside the judge. It imports no other part of golfbed, and little else."""
