"""One attempt at one request, through the anthropic SDK, with every way it can fail turned into a value."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from starpage.judge.question import Question
from starpage.judge.settings import ModelSettings, ModelSetupError, Tokens
from starpage.model.judgment import Provider

if TYPE_CHECKING:
    from anthropic import Anthropic, AnthropicBedrock, APIStatusError
    from anthropic.types import Message, TextBlockParam

CONNECT_SECONDS = 10
STOPS = {
    "refusal": "The model declined to answer.",
    "max_tokens": "The model's reply was cut off.",
    "model_context_window_exceeded": "The text is too long for the model.",
}
DENIALS = {
    401: "The model service rejected the credentials.",
    402: "The model account has no credit.",
    403: "The account may not use this model.",
    404: "The model service does not know this model id.",
}
MALFORMED = "The model's reply was malformed."


@dataclass(frozen=True)
class Response:
    text: str = ""
    tokens: Tokens | None = None
    """None when the request may have been billed for an amount that we never learned."""
    fault: str | None = None
    scope: Literal["question", "passing", "lasting"] = "question"
    """Whether the fault is this question's own, or the service's and for how long."""
    retry_after: float = 0


def require_access(provider: Provider) -> None:
    """Raise ModelSetupError unless the named model could be asked. Nothing is sent."""
    if provider != "none":
        Connection(provider, ModelSettings.load()).close()


class Connection:
    def __init__(self, provider: Provider, settings: ModelSettings) -> None:
        # The gateway retries: the SDK would obey any Retry-After, however long.
        client = _bedrock() if provider == "bedrock" else _claude()
        self._client = client.with_options(max_retries=0)
        self._seconds = settings.model_timeout

    def close(self) -> None:
        self._client.close()

    def send(self, question: Question[Any], model: str) -> Response:
        import anthropic

        prompt = question.prompt
        shared = [_cached(question.shared)] if question.shared else []
        try:
            message = self._client.messages.create(
                model=model,
                max_tokens=prompt.max_tokens,
                system=[_cached(prompt.instructions)],
                messages=[{"role": "user", "content": [*shared, {"type": "text", "text": question.text}]}],
                output_config={
                    "effort": prompt.effort,
                    "format": {"type": "json_schema", "schema": anthropic.transform_schema(prompt.reply)},
                },
                timeout=anthropic.Timeout(prompt.seconds(self._seconds), connect=CONNECT_SECONDS),
            )
            return _read(message)
        except anthropic.APITimeoutError:
            return Response(fault="The model did not answer in time.", scope="passing")
        except anthropic.APIConnectionError:
            return Response(tokens=Tokens(), fault="The model service could not be reached.", scope="passing")
        except anthropic.APIStatusError as error:
            return _rejection(error)
        except anthropic.CredentialsError:
            return Response(tokens=Tokens(), fault=DENIALS[401], scope="lasting")
        except (anthropic.AnthropicError, AttributeError, TypeError, ValueError):
            # The SDK does not validate a 200, so a proxy's page arrives as a string or a half-built message.
            return Response(fault=MALFORMED)


def _claude() -> "Anthropic":
    import anthropic

    advice = "--model claude needs a key: set ANTHROPIC_API_KEY, or leave out --model."
    try:
        client = anthropic.Anthropic(open_telemetry=False)
    except anthropic.AnthropicError as error:
        raise ModelSetupError(advice) from error
    if not (client.api_key or client.auth_token or client.credentials):
        client.close()
        raise ModelSetupError(advice)
    return client


def _bedrock() -> "AnthropicBedrock":
    import anthropic

    try:
        import boto3
        from botocore.exceptions import BotoCoreError, ClientError
    except ImportError as error:
        raise ModelSetupError("--model bedrock needs the AWS libraries: install starpage[aws].") from error
    advice = "--model bedrock needs an AWS region and credentials: set AWS_REGION, and AWS_PROFILE or access keys."
    try:
        client = anthropic.AnthropicBedrock(open_telemetry=False)
        if client.api_key or ((found := boto3.Session().get_credentials()) and found.get_frozen_credentials()):
            return client
    except (BotoCoreError, ClientError, ValueError) as error:
        raise ModelSetupError(advice) from error
    client.close()
    raise ModelSetupError(advice)


def _cached(text: str) -> "TextBlockParam":
    return {"type": "text", "text": str(text), "cache_control": {"type": "ephemeral"}}


def _read(message: "Message") -> Response:
    usage = message.usage
    tokens = Tokens(
        input=usage.input_tokens,
        output=usage.output_tokens,
        cache_read=usage.cache_read_input_tokens or 0,
        cache_write=usage.cache_creation_input_tokens or 0,
    )
    if message.stop_reason != "end_turn":
        return Response(tokens=tokens, fault=STOPS.get(message.stop_reason or "", MALFORMED))
    return Response("".join(block.text for block in message.content if block.type == "text"), tokens)


def _rejection(error: "APIStatusError") -> Response:
    status = error.status_code
    if status in DENIALS:
        return Response(tokens=Tokens(), fault=DENIALS[status], scope="lasting")
    if status in (408, 409, 429) or status >= 500:
        wait = error.response.headers.get("retry-after", "")
        fault = f"The model service is busy or down (HTTP {status})."
        return Response(tokens=Tokens(), fault=fault, scope="passing", retry_after=int(wait) if wait.isdecimal() else 0)
    return Response(tokens=Tokens(), fault=f"The model service rejected the request (HTTP {status}).")
