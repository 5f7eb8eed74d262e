"""Tools for developing and testing the AWS stack."""
