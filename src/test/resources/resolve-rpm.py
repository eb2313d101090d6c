"""usage: resolve-rpm.py ROOT PACKAGE STUB...

Prints the names of what dnf would install for PACKAGE, with only the stubs to choose from.
Unlike 'dnf install', this needs no root.
"""
import sys

import dnf

with dnf.Base() as base:
    base.conf.installroot = base.conf.cachedir = sys.argv[1]
    base.fill_sack(load_system_repo=False, load_available_repos=False)
    base.package_install(base.add_remote_rpms(sys.argv[2:])[0])
    base.resolve()
    print(*sorted(package.name for package in base.transaction.install_set))
