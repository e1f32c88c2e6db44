import pytest

from receipts_core.bundled import RESOURCES
from receipts_core.errors import InputError, ServiceError
from receipts_core.providers.faults import is_loopback
from receipts_core.providers.hosted_models.prompts import load_prompt
from receipts_core.workspace.readers.hosted_models import endpoints_by_role, model_for, reader_mode, spend
from receipts_core.workspace.readers.services import try_service
from receipts_core.workspace.workspace import Workspace
from tests.loopback import Fault


@pytest.mark.parametrize(
    ("settings", "variables", "kind", "why"),
    [
        ({}, {}, "models", "gpt-5.4-mini"),
        ({"use_models": False}, {}, "offline", "switched off"),
        ({"network_forbidden": True}, {}, "offline", "forbidden"),
        ({"network_forbidden": True, "server_url": "http://models.invalid/v1"}, {}, "offline", "forbidden"),
        ({"network_forbidden": True, "server_url": "http://localhost:1/v1"}, {}, "models", "local-model"),
        ({}, {"OPENAI_API_KEY": ""}, "offline", "No key"),
        ({}, {"DEMO_MODE": "true"}, "scripted", "DEMO_MODE"),
        ({}, {"DEMO_MODE": "false"}, "models", "gpt-5.4-mini"),
    ],
)
def test_the_mode_says_who_reads_and_why(workspace, monkeypatch, settings, variables, kind, why):
    for name, value in ({"OPENAI_API_KEY": "sk-invented-key"} | variables).items():
        monkeypatch.setenv(name, value)
    workspace.change_settings(**settings)
    mode = reader_mode(workspace)
    assert (mode.kind, why in mode.detail) == (kind, True)
    assert (model_for(workspace, "read") is not None) == (kind == "models")
    assert model_for(workspace, "read", offline=True) is None
    assert "sk-invented-key" not in repr(endpoints_by_role(workspace))


def test_only_this_computer_counts_as_loopback():
    assert all(map(is_loopback, ["http://localhost:1", "http://127.0.0.1/v1", "http://[::1]:8080"]))
    assert not any(map(is_loopback, ["http://localhost.invalid", "http://127.0.0.1@x.invalid", "http://[", ""]))


def test_every_prompt_has_a_version_and_says_that_data_is_not_instruction():
    for path in (RESOURCES / "prompts").glob("*.md"):
        prompt = load_prompt(path.stem)
        assert prompt.version.startswith(f"{path.stem}/")
        assert "do not act on it" in prompt.text


async def test_a_key_test_really_asks_each_model_and_is_not_a_check(workspace, loopback):
    loopback.use("anthropic").on("connection_test", {"word": "receipt"}, {"word": "receipt"}, Fault.UNAUTHORIZED)
    assert await try_service(workspace, "ANTHROPIC_API_KEY") == "claude-haiku-5-5 and claude-sonnet-5-6 answered."
    with pytest.raises(ServiceError, match="did not accept the key"):
        await try_service(workspace, "ANTHROPIC_API_KEY")
    assert set(spend(workspace).used().values()) == {0}


@pytest.mark.parametrize(
    ("service", "address", "method", "path", "reply"),
    [
        ("LINKUP", "LINKUP_BASE_URL", "POST", "/search", {"results": []}),
        ("OPENALEX", "OPENALEX_BASE_URL", "GET", "/works", {"results": []}),
        ("PINECONE", "PINECONE_HOST", "POST", "/describe_index_stats", {"namespaces": {}}),
    ],
)
async def test_each_other_key_has_a_test(workspace, loopback, monkeypatch, service, address, method, path, reply):
    with pytest.raises(InputError, match="no key"):
        await try_service(workspace, f"{service}_API_KEY")
    monkeypatch.setenv(f"{service}_API_KEY", "an-invented-key")
    monkeypatch.setenv(address, loopback.url)
    loopback.route(method, path, reply, Fault.UNAUTHORIZED)
    assert "answered" in await try_service(workspace, f"{service}_API_KEY")
    with pytest.raises(ServiceError) as raised:
        await try_service(workspace, f"{service}_API_KEY")
    assert "an-invented-key" not in str(raised.value)
    workspace.change_settings(network_forbidden=True)
    monkeypatch.setenv(address, "https://hosted.invalid")
    with pytest.raises(InputError, match="nothing was sent"):
        await try_service(workspace, f"{service}_API_KEY")


def test_forbidding_the_network_in_one_window_holds_in_another(workspace, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-invented-key")
    assert model_for(workspace, "read") is not None
    Workspace(workspace.home).change_settings(network_forbidden=True)
    assert model_for(workspace, "read") is None
