"""The script by which the `riddlewalk` command starts Snakemake.

Snakemake puts .snakemake/pip-deployments on the module path, and imports any plugin that it finds
there. The working folder may have come from a stranger, so that place is taken off the path first.
"""

import os
import sys
from contextlib import chdir

if __name__ == "__main__":
    with chdir(os.sep):  # the place is named by a relative path, which leads nowhere from here
        from snakemake import PIP_DEPLOYMENTS_PATH
    sys.path.remove(PIP_DEPLOYMENTS_PATH)

    from snakemake.cli import main

    main()
