"""From label definitions to structures, with a refusal for any that cannot be traded."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from quantlabels.definitions import DTE_MARGIN, MAX_DTE, LabelDefinition, Leg
from quantlabels.errors import Refusal, did_you_mean
from quantlabels.inputs.exchange import sessions_a_week
from quantlabels.settings import Settings
from quantlabels.structures import SCREENS, OptionLabel, Row, Selection, Target


def plan_labels(
    definitions: list[LabelDefinition], settings: Settings, catalogue: list[dict[str, str]]
) -> list[OptionLabel]:
    labels = []
    for definition in definitions:
        try:
            labels.append(label := _plan(definition, settings, catalogue))
            _check(label, settings)
        except Refusal as refusal:
            raise Refusal(f"labels: {definition.name}: {refusal}") from None

    # A structure keeps its plain name for the label that changes least of its selection.
    names: dict[Selection, str] = {}
    for label in sorted(labels, key=lambda it: len(it.definition.model_fields_set & SELECTING)):
        own = label.definition
        wanted = [own.name] if own.legs else [own.structure, own.name]
        wanted.append(f"{own.name}_{len(names)}")
        names.setdefault(label.selection, next(it for it in wanted if it not in names.values()))
    ids = sorted(names.values())
    return [
        replace(it, structure=names[it.selection], structure_id=ids.index(names[it.selection]))
        for it in labels
    ]


SELECTING = {
    *SCREENS,
    *("legs", "balance", "dte", "min_dte", "max_dte", "delta_tolerance", "moneyness_tolerance"),
    *("expirations", "form", "entry_lag"),
}


def _plan(label: LabelDefinition, settings: Settings, catalogue: list[Row]) -> OptionLabel:
    def own(key: str) -> Any:
        return getattr(settings, key) if getattr(label, key) is None else getattr(label, key)

    if label.legs and {"structure", "side"} & label.model_fields_set:
        raise Refusal("legs replaces structure and side: give a negative quantity to sell a leg.")
    dte = label.dte
    if label.legs and all(leg.dte for leg in label.legs):
        dte = min(leg.dte or 0 for leg in label.legs)
    low, high = _window(dte) if dte else (settings.min_dte, settings.max_dte)
    windows = {dte: (label.min_dte or low, label.max_dte or high)}
    if windows[dte][0] > windows[dte][1]:
        raise Refusal("min_dte, {}, is above max_dte, {}.".format(*windows[dte]))
    middle = dte or sum(windows[dte]) // 2
    legs = label.legs or _named_legs(label.structure, settings, catalogue, middle)
    later = sorted({leg.dte for leg in legs if leg.dte and leg.dte != dte})
    if later and later[0] <= (dte or windows[dte][0]):
        raise Refusal(f"a leg's dte, {later[0]}, must be later than the label's own.")
    windows |= {it: _window(it) for it in later}

    # Legs are stored as bought, so that a label and its opposite share their trades.
    flip = -1 if all(leg.quantity < 0 for leg in legs) else 1
    targets: list[Target] = []
    for number, leg in enumerate(legs, start=1):
        anchor, tolerance = None, 0.0
        if leg.strike_of and leg.strike_of >= number:
            raise Refusal(f"leg {number} refers to leg {leg.strike_of}: strike_of must be earlier.")
        if leg.strike_of:
            parent = targets[leg.strike_of - 1]
            rule, anchor = "strike", parent.anchor or leg.strike_of
            target = leg.offset + (parent.target if parent.anchor else 0)
        elif leg.delta:
            rule = "pair" if not label.legs and label.structure == "straddle" else "delta"
            target, tolerance = leg.delta, own("delta_tolerance")
        else:
            rule, target, tolerance = "moneyness", leg.moneyness or 0, label.moneyness_tolerance
        days = leg.dte or dte
        tenor = (list(windows).index(days), days, *windows[days])
        is_call, quantity = leg.right == "call", flip * leg.quantity
        targets.append(Target(is_call, quantity, *tenor, rule, target, tolerance, anchor))
    rules = (label.form, label.entry_lag, label.expirations, label.balance)
    selection = Selection(tuple(targets), tuple(map(own, SCREENS)), *rules)
    sign = flip if label.legs or label.side == "long" else -flip
    return OptionLabel(label, selection, sign, sessions_a_week(settings.calendar))


def _window(dte: int) -> tuple[int, int]:
    return max(dte - DTE_MARGIN, 1), dte + DTE_MARGIN


def _named_legs(name: str, settings: Settings, catalogue: list[Row], dte: int) -> list[Leg]:
    """In the seed, a delta is a number or the name of a var."""
    rows = [row for row in catalogue if row["structure"] == name]
    if not rows:
        known = dict.fromkeys(row["structure"] for row in catalogue)
        raise Refusal(f"structure {name} is not known. {did_you_mean(name, known)}")
    limit = MAX_DTE - DTE_MARGIN
    try:
        if any(dte + int(it["days_later"]) > limit for it in rows if "days_later" in it):
            raise Refusal(f"the later leg of {name} is over {limit} days out. Lower dte.")
        return [
            Leg.model_validate(
                {key: it for key, it in row.items() if key in Leg.model_fields}
                | (
                    {"delta": getattr(settings, row["delta"], row["delta"])}
                    if "delta" in row
                    else {}
                )
                | ({"dte": dte + int(row["days_later"])} if "days_later" in row else {})
            )
            for row in rows
        ]
    except ValueError as error:
        raise Refusal(f"the legs of {name} in seeds/structures.csv are wrong: {error}") from None


def _check(planned: OptionLabel, settings: Settings) -> None:
    """Refuse a definition that could give no value on any data."""
    label, selection = planned.definition, planned.selection
    legs, longest = selection.legs, selection.max_dte
    places = [
        (leg.is_call, leg.tenor, *((leg.anchor, leg.target) if leg.anchor else (number, 0)))
        for number, leg in enumerate(legs, start=1)
    ]
    aims = [replace(leg, quantity=0) for leg in legs]
    is_pair = sorted(leg.is_call for leg in legs) == [False, True]
    past_expiry = f"exit: {label.exit} is past every expiration within max_dte, {longest} days."
    faults = {
        f"{past_expiry} Raise dte or max_dte, or exit sooner.": (
            label.exit + label.entry_lag > planned.most_sessions(longest)
            if isinstance(label.exit, int)
            else label.exit == label.form == "month_end" and longest < 25
        ),
        f"exit: {label.exit} is never after entry, with max_dte at {longest} days.": (
            (planned.days_left or 0) + label.entry_lag >= longest
        ),
        "two legs would always find the same contract. Give one leg their total quantity.": (
            len({*places}) < len(legs) or len({*aims}) < len(legs)
        ),
        "balance needs one call and one put, both bought or both sold.": (
            label.balance and not (is_pair and legs[0].quantity * legs[1].quantity > 0)
        ),
        "scale: max_loss has no limit where more calls are sold than bought.": (
            label.scale == "max_loss"
            and planned.sign * sum(leg.quantity for leg in legs if leg.is_call) < 0
        ),
        "scale: max_loss needs every leg in one expiration.": (
            label.scale == "max_loss" and selection.n_tenors > 1
        ),
        "financing needs the var rates.": label.financing and settings.rates is None,
    }
    for message, is_broken in faults.items():
        if is_broken:
            raise Refusal(message)


def check_screens(labels: list[OptionLabel], columns: Collection[str]) -> None:
    for label in (it.definition for it in labels):
        for column in ("volume", "open_interest"):
            if getattr(label, f"min_{column}") and not {column, f"call_{column}"} & {*columns}:
                raise Refusal(
                    f"labels: {label.name}: min_{column} needs the chain's {column}. Map it in "
                    "chain_columns."
                )
