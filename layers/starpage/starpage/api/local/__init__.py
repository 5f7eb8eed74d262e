"""`starpage serve`: what API Gateway, Cognito, S3 and Step Functions do for the stack, on one machine."""
