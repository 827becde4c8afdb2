"""What each audience may see. Every view is built up from what may be shown, never stripped."""

from rules.views.catalog import Catalog
from rules.views.common import Action, TokenAction, action_of
from rules.views.entries import EntryView, Line, entry_view, lines
from rules.views.offers import OfferView, offer_view, offer_views
from rules.views.rolls import RollView, roll_views
from rules.views.table import SlotView, TableView, table_view
from rules.views.tokens import Icon, Injury, TokenView, sides_with_party, token_view

__all__ = [
    "Action",
    "Catalog",
    "EntryView",
    "Icon",
    "Injury",
    "Line",
    "OfferView",
    "RollView",
    "SlotView",
    "TableView",
    "TokenAction",
    "TokenView",
    "action_of",
    "entry_view",
    "lines",
    "offer_view",
    "offer_views",
    "roll_views",
    "sides_with_party",
    "table_view",
    "token_view",
]
