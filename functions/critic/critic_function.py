"""Ask the critic for its own view of a batch."""

from starpage.aws.batches import batch_step
from starpage.pipeline.critic import critic

handler = batch_step("critic", critic)
