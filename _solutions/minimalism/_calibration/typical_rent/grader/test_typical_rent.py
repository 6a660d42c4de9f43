def test_takes_the_middle_rent_of_each_district(solution):
    text = "district,rent\nDocks,1200\nHill,700\nDocks,800\nDocks,950\n"
    assert solution.median_rents(text) == {"Docks": 950, "Hill": 700}


def test_an_even_number_takes_the_mean_of_the_middle_two(solution):
    text = "district,rent\nHill,901\nHill,600\nHill,2000\nHill,700\n"
    assert solution.median_rents(text) == {"Hill": 800.5}


def test_a_quoted_name_keeps_its_comma(solution):
    assert solution.median_rents('district,rent\n"Old Town, east",850\n') == {"Old Town, east": 850}
