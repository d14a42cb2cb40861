"""Ranges to start from. They are rules of thumb, not solver output."""

FOLDER = " / "
"""Separates a range's name from the folder that it is in."""

_GENERAL = {
    "Premium": "QQ+,AK",
    "Strong": "99+,AJs+,KQs,AQo+",
    "Pairs": "22+",
    "Broadway": "TT+,AT+,KT+,QT+,JT",
    "Suited aces": "A2s+",
    "Suited connectors": "JTs-54s",
    "Early-seat raise": "66+,A9s+,A5s-A4s,KTs+,QTs+,JTs,T9s,AJo+,KQo",
    "Middle-seat raise": "33+,A2s+,K8s+,Q9s+,J9s+,T8s+,98s-65s,ATo+,KJo+,QJo",
    "Button raise": "22+,A2s+,K2s+,Q4s+,J6s+,T6s+,96s+,85s+,75s+,64s+,54s,A3o+,K8o+,Q9o+,J9o+,T9o",
    "Re-raise": "TT+,AJs+,A5s-A4s:0.5,KQs,AKo,AQo:0.5",
}
_EARLY = {"Call a raise": "JJ-88,AQs-AJs,KQs,QJs,JTs", "Re-raise": "QQ+,AKs,A5s:0.5,AKo"}
_MIDDLE = {
    "Call a raise": "TT-66,AJs-ATs,KJs+,QJs,JTs,T9s",
    "Re-raise": "JJ+,AQs+,A5s-A4s:0.5,AKo,AQo:0.5",
}
_BY_POSITION = {
    "UTG": {
        "Open": "77+,ATs+,A5s,KTs+,QTs+,JTs,AQo+",
        "Call a re-raise": "QQ-99,AQs-AJs,KQs,AKo:0.5",
    },
    "UTG+1": {"Open": "77+,A9s+,A5s,KTs+,QTs+,JTs,T9s,AJo+", **_EARLY},
    "UTG+2": {"Open": "66+,A9s+,A5s-A4s,KTs+,QTs+,JTs,T9s,AJo+,KQo", **_EARLY},
    "MP": {"Open": "66+,A7s+,A5s-A3s,K9s+,QTs+,JTs,T9s,98s,AJo+,KQo", **_MIDDLE},
    "LJ": {"Open": "55+,A2s+,K9s+,Q9s+,J9s+,T9s,98s,ATo+,KJo+", **_MIDDLE},
    "HJ": {"Open": "44+,A2s+,K7s+,Q9s+,J9s+,T8s+,98s-76s,ATo+,KTo+,QJo", **_MIDDLE},
    "CO": {
        "Open": "22+,A2s+,K5s+,Q8s+,J8s+,T8s+,97s+,87s-54s,A8o+,KTo+,QTo+,JTo",
        "Call a raise": "99-55,AJs-A9s,KJs-KTs,QTs+,JTs-87s",
        "Re-raise": "TT+,AQs+,A5s-A4s,KQs,AQo+",
    },
    "BTN": {
        "Open": _GENERAL["Button raise"],
        "Call a raise": "99-22,ATs-A6s,KJs-K9s,Q9s+,J9s+,T9s-65s,AJo,KQo",
        "Re-raise": "TT+,AJs+,A5s-A2s,KQs,AQo+",
    },
    "SB": {
        "Open": "22+,A2s+,K2s+,Q2s+,J5s+,T6s+,96s+,85s+,75s+,64s+,54s,A2o+,K8o+,Q9o+,J9o+,T9o,98o",
        "Call a raise": "88-55,A9s,KTs,QTs,T9s",
        "Re-raise": "99+,ATs+,A5s-A4s,KJs+,QJs,JTs,AJo+,KQo",
    },
    "BB": {
        "Call an early raise": "JJ-22,AJs-A2s,K6s+,Q8s+,J8s+,T8s+,97s+,86s+,75s+,65s,54s,AQo-ATo,"
        "KJo+,QJo",
        "Call a late raise": "99-22,ATs-A6s,A3s-A2s,KJs-K2s,Q2s+,J4s+,T6s+,95s+,85s+,74s+,63s+,"
        "53s+,43s,AJo-A2o,K7o+,Q8o+,J8o+,T8o+,98o,87o,76o",
        "Re-raise": "TT+,AJs+,A5s-A4s,KQs,76s-54s:0.5,AQo+",
    },
}
BUILT_IN = _GENERAL | {
    f"{position}{FOLDER}{action}": text
    for position, actions in _BY_POSITION.items()
    for action, text in actions.items()
}
