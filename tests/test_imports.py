"""Libraries are loaded only by the work that needs them."""

import subprocess
import sys

import pytest

import conway


def loaded_by(code):
    program = f"import sys, conway; {code}; print(*sys.modules)"
    return subprocess.check_output([sys.executable, "-c", program], text=True).split()


def test_the_package_lists_its_names_before_it_loads_numpy():
    assert "numpy" not in loaded_by("assert 'Board' in dir(conway)")


def test_every_public_name_is_there_and_no_other():
    assert [getattr(conway, name).__name__ for name in conway.__all__] == conway.__all__
    assert not hasattr(conway, "Bored")


def test_a_text_file_loads_no_library_of_another_format():
    libraries = {"scipy", "openpyxl", "imageio", "PIL", "chardet"}
    assert not libraries & {*loaded_by("conway.load('glider')")}


def test_the_commands_start_without_the_window():
    assert not {"conway._window", "matplotlib", "spellchecker"} & {
        *loaded_by("import conway._cli.main")
    }


@pytest.mark.parametrize(("side", "compilers"), [(50, set()), (2000, {"llvmlite"})])
def test_a_board_loads_no_more_compilers_than_it_needs(side, compilers):
    loaded = loaded_by(f"conway.Board.random({side}, {side}, seed=1, edges='wrap').step(300)")
    assert {"llvmlite", "numba"} & {*loaded} == compilers
