"""Ask the model whether each of a batch's sources supports its proposition."""

from starpage.aws.batches import batch_step
from starpage.pipeline.analysis import analysis

handler = batch_step("analysis", analysis)
