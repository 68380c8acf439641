from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from common._usual_edition import usual_edition
from common.charts import BarChart
from warbands.forms.odds import OddsForm
from warbands.rules.combat import Odds


def _plot(odds: Odds, who: str, *, longest: int) -> BarChart:
    return BarChart(
        title=f"Damage to the {who}",
        axis="At least",
        labels=[str(damage) for damage in range(1, longest + 1)],
        percentages=[odds.chance_of_at_least(damage) * 100 for damage in range(1, longest + 1)],
    )


@require_safe
def calculator(request: HttpRequest) -> HttpResponse:
    asked = request.GET.copy()
    asked.setdefault("edition", str(usual_edition(request)))
    form, context = OddsForm(asked), {}
    if form.is_valid():
        contest = form.contest()
        attack, defence = contest.odds()
        longest = max(1, *attack.by_damage, *defence.by_damage)
        blows = [(attack, "defender")] if contest.is_shot else [(attack, "defender"), (defence, "attacker")]
        context = {
            "contest": contest,
            "blows": [(odds, _plot(odds, who, longest=longest)) for odds, who in blows],
            "outcome": (rolls := form.rolls()) and contest.resolve(rolls),
        }
    return render(request, "warbands/odds.html", {"form": form, **context})
