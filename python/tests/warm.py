"""Imported by the process that dbt's runs are forked from. It does what each would do first.

It must not run dbt itself: forks of a process that has, hang.
"""

import gc

import dbt.cli.main
import dbt.task.build  # noqa: F401
from dbt_common.clients.agate_helper import empty_table

from quantlabels.inputs import exchange

empty_table()
exchange.timezone("XNYS")
gc.freeze()  # or each fork would copy every page that its first collection walks
