"""Opening a model with ONNX Runtime, which is imported on first use."""

import os
from pathlib import Path
from typing import Any


def open_session(graph: Path | bytes, *, threads: int = 0, weights_in: Path | None = None) -> Any:
    """With `threads` at 0, it uses every core. `weights_in` is the folder of files that the graph refers to."""
    # Its official builds report to Microsoft from the moment of import. The call below is for Windows' own tracing.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime  # type: ignore[import-untyped]

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 4
    # Idle threads would otherwise spin, and take the processor from the window.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    if weights_in:
        options.add_session_config_entry("session.model_external_initializers_file_folder_path", str(weights_in))
    return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
