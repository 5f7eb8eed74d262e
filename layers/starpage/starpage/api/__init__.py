"""The REST API. The same routes run on AWS and on one machine."""
