"""What graders import. Their fixtures (solution, workspace, gate, growth) come from `plugin`."""

from evaluation.kit.calls import makes_call
from evaluation.kit.chains import Chain, run_chain
from evaluation.kit.comparison import assert_close
from evaluation.kit.images import assert_png
from evaluation.kit.probes import probe

__all__ = ["Chain", "assert_close", "assert_png", "makes_call", "probe", "run_chain"]
