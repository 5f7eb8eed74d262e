"""What the Lambda functions share: settings, the job runner, and the handling of steps and queues."""
