"""Knowledge tracing. Only the modules in `network` import torch, and only when they are used."""
