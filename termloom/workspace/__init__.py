"""The Python API, which the commands and the navigator both call."""

from termloom.database.decisions import Decision
from termloom.database.documents import DocumentInfo
from termloom.workspace.corpus import Corpus
from termloom.workspace.extraction import Extraction
from termloom.workspace.listing import View
from termloom.workspace.report import Report
from termloom.workspace.settings import Settings
from termloom.workspace.workspace import Workspace

__all__ = ["Corpus", "Decision", "DocumentInfo", "Extraction", "Report", "Settings", "View", "Workspace"]
