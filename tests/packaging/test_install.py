"""What `cmake --install` and CPack make of the main build, used from outside the checkout."""

import json
import os
import re
import shutil
from pathlib import Path

import pytest
from support import ROOT, blocks, call, shell, succeed

BUILD = ROOT / "build"
FROM_C = "1 valid\n2 invalid\n3 malformed pubkey bad-length\n"
FROM_CPP = "1 valid\n2 invalid\n"
FROM_TABLE = (
    "valid []\ninvalid []\nmalformed [element 1 of the list: the table has 2 keys, and none of index 7]\n"
)


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    succeed("cmake", "--install", BUILD, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved")


@pytest.fixture
def examples(prefix):
    shutil.copytree(prefix / "share/doc/pairslice/examples", ".", dirs_exist_ok=True)


def test_the_manual_builds_the_examples(prefix, examples):
    strict = "-Wall -Wextra -Wpedantic -Werror"
    printed = shell("\n".join(blocks("c-api.md", "sh")), PREFIX=str(prefix), CFLAGS=strict, CXXFLAGS=strict)
    assert printed.endswith(FROM_C + FROM_CPP + FROM_TABLE + FROM_C)


def test_a_project_in_c_links_the_static_library(prefix, examples):
    Path("CMakeLists.txt").write_text("""
        cmake_minimum_required(VERSION 3.21)
        project(alone C)
        find_package(pairslice REQUIRED COMPONENTS static)
        add_executable(with_cmake verify.c)
        target_link_libraries(with_cmake pairslice::pairslice_static)
    """)
    shell(
        f"cmake . -DCMAKE_PREFIX_PATH={prefix} && cmake --build .\n"
        "cc verify.c $(pkg-config --cflags --static --libs pairslice | sed s/-lpairslice/-l:libpairslice.a/)",
        PKG_CONFIG_PATH=str(prefix / "lib/pkgconfig"),
    )
    for program in ("./with_cmake", "./a.out"):
        assert succeed(program) == FROM_C
        assert "libpairslice" not in succeed("ldd", program)


def test_the_rust_crate(prefix):
    shutil.copytree(ROOT / "rust", "crate", ignore=shutil.ignore_patterns("target"))
    printed = shell("cd crate\n" + "\n".join(blocks("rust.md", "sh")), PREFIX=str(prefix))
    assert "1 valid\n2 valid\n3 not valid\n4 valid\n" in printed
    assert "[dependencies]" not in Path("crate/Cargo.toml").read_text()
    nowhere = {"PKG_CONFIG_PATH": "/none", "PKG_CONFIG_LIBDIR": "/none"}
    lost = call("cargo", "check", "--offline", cwd="crate", env=os.environ | nowhere)
    assert lost.returncode != 0 and "install the pairslice library" in lost.stderr


def test_exactly_the_interface_is_exported(prefix):
    headers = "".join(path.read_text() for path in (prefix / "include/pairslice").iterdir())
    declared = set(re.findall(r"(?<!define )PAIRSLICE_API [^;{(]*?(~?\w+=?)(?:\(| :)", headers))
    listing = succeed("nm", "--dynamic", "--defined-only", "--demangle", prefix / "lib/libpairslice.so")
    own = r"\w+ \w (?:(?:typeinfo|typeinfo name|vtable) for )?(?:pairslice::(?:Engine::)?)?(~?\w+=?)"
    assert {re.match(own, line)[1] for line in listing.splitlines()} == declared


def test_nothing_installed_points_into_the_checkout(prefix):
    for path in [*prefix.glob("lib/cmake/*/*"), *prefix.glob("lib/pkgconfig/*")]:
        assert str(ROOT) not in path.read_text()
    for path in ("bin/pairslice", "lib/libpairslice.so"):
        assert "PATH" not in succeed("readelf", "--dynamic", prefix / path)


def test_the_man_page_has_every_flag(prefix):
    done = call("groff", "-man", "-Tascii", "-P-cbou", "-ww", prefix / "share/man/man1/pairslice.1")
    assert (done.returncode, done.stderr) == (0, "")
    for command in ("verify", "deposits", "sample", "bench", "rho solve", "rho walk"):
        section = re.search(rf"^   {command}\n(.*?)^ {{0,3}}\w", done.stdout, re.M | re.S)[1]
        flags = re.findall(
            r"^ {2,4}(--[\w-]+)", succeed(prefix / "bin/pairslice", *command.split(), "--help"), re.M
        )
        assert len(flags) > 5 and [flag for flag in flags if flag not in section] == []


def complete_in_bash(prefix, line):
    return shell(
        f"source {prefix}/share/bash-completion/completions/pairslice; set +e\n"
        'read -ra COMP_WORDS <<<"$LINE."; COMP_WORDS[-1]=${COMP_WORDS[-1]%.}\n'
        'COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _pairslice; echo "${COMPREPLY[@]}"',
        LINE=line,
    ).split()


def complete_in_fish(prefix, line):
    script = f"source {prefix}/share/fish/vendor_completions.d/pairslice.fish; complete -C '{line}'"
    return [row.split("\t")[0] for row in succeed("fish", "--no-config", "-c", script).splitlines()]


def complete_in_zsh(prefix, line):
    """Types the line, a tab and a line break on a terminal, where the command only echoes its last word."""
    script = f"""zmodload zsh/zpty; zpty z zsh -f
        zpty -w z 'fpath+={prefix}/share/zsh/site-functions; autoload compinit; compinit -uD'
        zpty -w z 'pairslice() {{ echo "got""=$@[-1]="; exit }}'
        zpty -w z $'{line}\\t'; zpty -r z text '*got=*=*'; echo $text"""
    return re.findall(r"got=(.*?)=", succeed("zsh", "-f", "-c", script))


@pytest.mark.parametrize("complete", [complete_in_bash, complete_in_fish, complete_in_zsh])
@pytest.mark.parametrize(
    "line, word",
    [
        ("veri", "verify"),
        ("verify --resu", "--resume"),
        ("verify --quiet --curve ss3", "ss3-509"),
        ("deposits --network sep", "sepolia"),
        ("pair --format cs", "csv"),
        ("sample che", "check"),
        ("rho sol", "solve"),
        ("rho solve --sto", "--store"),
        ("rho walk --challenge inp", "input.jsonl"),
        ("check inp", "input.jsonl"),
        ("check --output inp", "input.jsonl"),
    ],
)
def test_completions(prefix, complete, line, word):
    Path("input.jsonl").touch()
    assert complete(prefix, f"pairslice {line}") == [word]


def test_completions_know_every_back_end_and_only_real_schemes(prefix):
    command = prefix / "bin/pairslice"
    backends = {device["backend"] for device in json.loads(succeed(command, "devices", "--json"))["devices"]}
    assert backends - {"vpclmul256"} <= set(complete_in_bash(prefix, "pairslice pair --backend "))
    schemes = complete_in_bash(prefix, "pairslice hash --scheme ")
    assert len(schemes) == 9
    for scheme in schemes:
        succeed(command, "hash", "--scheme", scheme, input='{"message":""}')


def test_the_deb_and_the_tarball(prefix):
    succeed("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", os.getcwd())
    (deb,), (tarball,) = Path().glob("*.deb"), Path().glob("*.tar.gz")
    assert "libzstd1" in succeed("dpkg-deb", "--field", deb, "Depends")
    succeed("dpkg-deb", "--extract", deb, "deb")
    succeed("tar", "-xf", tarball)
    installed = {path.relative_to(prefix) for path in prefix.rglob("*")}
    for root in (Path("deb/usr"), Path(tarball.name.removesuffix(".tar.gz"))):
        assert {path.relative_to(root) for path in root.rglob("*")} == installed
        assert '"ok"' in succeed(root / "bin/pairslice", "hash", "--scheme", "chia", input='{"message":""}')
