"""A local exercise runner and code-golf testbed.

The public Python API is `golfbed.authoring`. Every module whose name starts with `_` is private.
"""

__version__ = "0.1.0"
