"""Editing any table of an encounter. Its schema says what each key takes."""

from tacship.ui.screens.forms.form import FormScreen
from tacship.ui.screens.forms.one_value import edit
from tacship.ui.screens.forms.place import Place
from tacship.ui.screens.forms.typed_values import as_text

__all__ = ["FormScreen", "Place", "as_text", "edit"]
