from django.urls import path

from leaderboard.views import boards, comparisons, items, rubrics

urlpatterns = [
    path("", boards.board_page, name="board"),
    path("leaderboard.csv", boards.board_csv, name="board-csv"),
    path("grid/", boards.grid_page, name="grid"),
    path("usage/", boards.usage_page, name="usage"),
    path("history/", boards.history_page, name="history"),
    path("entries/<int:id>/", boards.entry_page, name="entry"),
    path("compare/", comparisons.comparison_page, name="compare"),
    path("compare.csv", comparisons.comparison_csv, name="compare-csv"),
    path("compare/<path:key>/", comparisons.side_by_side, name="side-by-side"),
    path("rubrics/", rubrics.rubrics_page, name="rubrics"),
    path("tasks/", items.item_list, name="items"),
    path("tasks/<path:key>/", items.item_page, name="item"),
]
