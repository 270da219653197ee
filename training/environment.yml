# For training only. PyPI's torch would bring gigabytes of CUDA.
channels: [conda-forge]
dependencies:
  - python=3.11
  - pytorch-cpu=2.13
  - pip
  - pip:
      - huggingface_hub==2.8.0
      - mypy==2.5.0
      - numpy==2.4.6
      - onnx==1.24.0
      - onnxruntime==1.32.0
      - ruff==0.17.8
      - safetensors==0.8.0
      - tokenizers==0.23.3
