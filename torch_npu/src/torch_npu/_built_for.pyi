# setup.py writes this module.
VERSION: str
TORCH_VERSION: str
CANN: str
