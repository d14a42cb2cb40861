from gamelab.holdem import calculate


def test_omaha_is_one_choice_on_the_same_table(student):
    tab, calculator = student.tab, student.calculator
    student.open("AhAs QQ+", page="range")
    student.choose(tab.game, "Omaha")
    assert tab.chooser.value == "odds"
    assert not tab.chooser.buttons["range"].isVisible()

    student.pick("KhKs 9s8c2d")
    student.point_at(1)
    student.type("JdTd9c8d")
    assert student.answer() == calculate(["AhAsKhKs", "JdTd9c8d"], "9s8c2d", game="omaha")
    assert calculator.made(1).words == "Two pair, nines and eights"
    tab.open_page("cards")
    student.until(lambda: "outs to take or share the lead" in tab.pages["cards"].outs.text())
    tab.open_page("decision")
    with calculator.editing() as editor:
        editor.set_table(pot="200", to_call="100")
    student.until(lambda: tab.pages["decision"].verdict.text().startswith("Fold"))
    tab.chooser.turn(1)
    assert tab.chooser.value == "odds"

    calculator.library.remember(calculator.scenario)
    assert calculator.library.scenario() == calculator.scenario
    student.choose(tab.game, "Hold'em")
    assert student.answer() == calculate(["AhAs", "JdTd"], "9s8c2d")
    assert tab.chooser.buttons["range"].isVisible()
