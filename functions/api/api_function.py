"""The REST API. API Gateway has verified the token; its claims name the caller."""

import re
from typing import Any

from aws_lambda_powertools.utilities import parameters
from aws_lambda_powertools.utilities.typing import LambdaContext

from starpage.api.app import handle
from starpage.api.backend import Backend
from starpage.aws.runner import runner
from starpage.aws.runtime import services, settings
from starpage.aws.steps import discreetly
from starpage.model.matter import Caller
from starpage.model.submission import SignIn

ADMIN_GROUP = "administrators"
ADMIN_SCOPE = "starpage/admin"


def caller_of(claims: dict[str, str]) -> Caller:
    """A person goes by their user name, and a machine by its app client's id."""
    # API Gateway flattens the list of groups, as "a,b" or as "[a b]".
    groups = re.split(r"[\[\], ]", claims.get("cognito:groups", ""))
    admin = ADMIN_GROUP in groups or ADMIN_SCOPE in claims["scope"].split()
    return Caller(claims.get("username") or f"client:{claims['client_id']}", admin, person=bool(claims.get("username")))


def handler(event: dict[str, Any], _: LambdaContext) -> dict[str, Any]:
    with discreetly():
        stack = settings()
        sign_in = SignIn.model_validate_json(parameters.get_parameter(stack.sign_in_parameter))
        claims = (event["requestContext"].get("authorizer") or {}).get("claims")
        backend = Backend(services(), runner(), stack.provider, stack.offline, sign_in)
        return handle(event, backend, caller_of(claims) if claims else None)
