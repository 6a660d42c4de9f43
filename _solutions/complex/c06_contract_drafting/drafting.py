"""Assembles contracts from templates, with their numbers, references and glossary."""

from drafts.assembler import Assembler
from drafts.errors import BadStructure, DraftingError, TemplateFault, Unresolved, Unsettled

__all__ = ["Assembler", "BadStructure", "DraftingError", "TemplateFault", "Unresolved", "Unsettled"]
