"""Fills dist/ with the source distribution, and with the wheels that are built from it.

Usage: dist.py [sdist | linux | windows | macos]...

macos only compiles, and is not among the defaults.

It runs on Debian 12 for x86-64, with the packages of requirements-dist.txt. The wheels need
micromamba, which fetches each Python and a compiler for an old glibc.
"""

import os
import re
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
WORK = ROOT / "build/dist"
DIST = ROOT / "dist"
# The last takes the stable ABI, and so serves every later Python.
PYTHONS = ["3.10", "3.11", "3.12"]
GLIBC = "2.28"

# By their names in cmake/dependencies.cmake: Debian's package of the version that is pinned there,
# how that version starts, and the headers with their place in the library's own tree.
HEADERS = {
    "highway": ("libhwy-dev", "1.0.3", "hwy", "hwy"),
    "fast_float": ("libfast-float-dev", "3.9.0", "fast_float", "include/fast_float"),
    "cli11": ("libcli11-dev", "2.1.2", "CLI", "include/CLI"),
    "nlohmann_json": ("nlohmann-json3-dev", "3.11.2", "nlohmann", "include/nlohmann"),
    "utfcpp": ("libutfcpp-dev", "3.2.3", "utf8cpp", "source"),
    "stb": ("libstb-dev", "0.0~git20220908", "stb/stb_image_write.h", "stb_image_write.h"),
}


def run(*words: str | Path, **settings: str) -> None:
    subprocess.run(words, env=os.environ | settings, check=True)


def output_of(*words: str | Path) -> str:
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True).stdout


def installed_file(package: str, name: str) -> Path:
    files = metadata.files(package) or []
    return next(Path(file.locate()) for file in files if str(file).endswith(name))


def copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    if source.is_dir():
        shutil.copytree(source, target, ignore=shutil.ignore_patterns("contrib", "tests"))
    else:
        shutil.copy2(source, target)


def notices() -> Iterator[tuple[str, str]]:
    """The licence of each library that a wheel has a part of."""
    for name, (package, *_) in HEADERS.items():
        yield name, Path("/usr/share/doc", package, "copyright").read_text()
    yield "Apache-2.0", Path("/usr/share/common-licenses/Apache-2.0").read_text()
    yield "nanobind", installed_file("nanobind", "/LICENSE").read_text()
    yield "robin-map", installed_file("nanobind", "/robin_map.h").read_text().split("#ifndef")[0]
    yield "mingw-w64", installed_file("ziglang", "/mingw/COPYING").read_text()
    yield "libc++", installed_file("ziglang", "/libcxx/LICENSE.TXT").read_text()


def make_sdist() -> Path:
    stage = WORK / "stage"
    shutil.rmtree(stage, ignore_errors=True)
    for name in output_of("git", "-C", ROOT, "ls-files", "-z").split("\0")[:-1]:
        copy(ROOT / name, stage / name)
    for name, (package, version, source, target) in HEADERS.items():
        found = output_of("dpkg-query", "--show", "--showformat=${Version}", package)
        if not found.startswith(version):
            sys.exit(f"{package} is {found}, but the source distribution must carry {version}")
        copy(Path("/usr/include", source), stage / "vendor" / name / target)
    (stage / "vendor/licenses").mkdir()
    for name, text in notices():
        (stage / f"vendor/licenses/{name}.txt").write_text(text)
    run(sys.executable, "-m", "build", "--sdist", "--no-isolation", "--outdir", DIST, stage)
    return max(DIST.glob("*.tar.gz"), key=lambda file: file.stat().st_mtime)


def unpack(sdist: Path) -> Path:
    """Rewrites only the files that differ, so that a second build compiles only those."""
    source = WORK / "source"
    stale = {file for file in source.rglob("*") if file.is_file()}
    with tarfile.open(sdist) as archive:
        for member in archive:
            if packed := archive.extractfile(member):
                file, content = source / member.name.split("/", 1)[1], packed.read()
                stale.discard(file)
                if not file.exists() or file.read_bytes() != content:
                    file.parent.mkdir(parents=True, exist_ok=True)
                    file.write_bytes(content)
    for file in stale:
        file.unlink()
    return source


def conda(name: str, platform: str, *packages: str) -> Path:
    prefix = WORK / name
    if not (prefix / "ready").exists():
        channel = ["--override-channels", "--channel", "conda-forge", "--platform", platform]
        run("micromamba", "create", "--yes", "--quiet", "--prefix", prefix, *channel, *packages)
        (prefix / "ready").touch()
    return prefix


def build_python(version: str) -> Path:
    python = conda(f"linux-{version}", "linux-64", f"python={version}", "pip") / "bin/python"
    tools = [f"{name}=={metadata.version(name)}" for name in ("nanobind", "scikit-build-core")]
    run(python, "-m", "pip", "install", "--quiet", "--root-user-action=ignore", "build", *tools)
    return python


def build_wheel(source: Path, system: str, version: str, flags: list[str], **settings: str) -> Path:
    python = build_python(version)
    # The Pythons share a build folder, and so the library, but not what CMake found.
    build, wheels = WORK / f"build-{system}", WORK / "wheel"
    (build / "CMakeCache.txt").unlink(missing_ok=True)
    shutil.rmtree(wheels, ignore_errors=True)
    options = ["--wheel", "--no-isolation", f"-Cbuild-dir={build}", "--outdir", str(wheels)]
    run(python, "-m", "build", *options, source, CMAKE_ARGS=" ".join(flags), **settings)
    wheel = next(wheels.glob("*.whl"))
    if "-abi3-" in wheel.name:
        run(Path(sys.executable).with_name("abi3audit"), "--strict", wheel)
    return wheel


def make_linux_wheels(source: Path) -> None:
    gcc = conda("gcc", "linux-64", "gxx_linux-64=12.4", f"sysroot_linux-64={GLIBC}", "patchelf")
    # This compiler would write its own folder into each binary's search path.
    for specs in gcc.glob("lib/gcc/*/*/specs"):
        specs.write_text(specs.read_text().replace(f"-rpath {gcc}/lib", ""))
    # The C++ library of such old systems lacks C++20, so the module has one of its own.
    flags = ["-DGRIDWALK_STATIC_MODULE=ON"]
    for version in PYTHONS:
        compiler = str(gcc / "bin/x86_64-conda-linux-gnu-g++")
        wheel = build_wheel(source, "linux", version, flags, CXX=compiler)
        tag = f"manylinux_{GLIBC.replace('.', '_')}_x86_64"
        repair = ["repair", "--only-plat", "--plat", tag, "--wheel-dir", str(DIST), str(wheel)]
        run(sys.executable, "-m", "auditwheel", *repair, PATH=f"{gcc}/bin:{os.environ['PATH']}")


def with_zig(target: str) -> dict[str, str]:
    return {
        "CMAKE_TOOLCHAIN_FILE": str(WORK / "source/cmake/zig.cmake"),
        "ZIG": str(installed_file("ziglang", "ziglang/zig")),
        "ZIG_TARGET": target,
    }


def make_windows_wheels(source: Path) -> None:
    for version in PYTHONS:
        python = conda(f"windows-{version}", "win-64", f"python={version}")
        digits = version.replace(".", "")
        flags = [
            f"-DPython_INCLUDE_DIR={python}/include",
            f"-DPython_LIBRARY={python}/libs/python{digits}.lib",
            f"-DPython_SABI_LIBRARY={python}/libs/python3.lib",
            # nanobind would ask the Python that runs the build.
            f"-DNB_SUFFIX=.cp{digits}-win_amd64.pyd",
            "-DNB_SUFFIX_S=.pyd",
        ]
        target = with_zig("x86_64-windows-gnu") | {
            "_PYTHON_HOST_PLATFORM": "win-amd64",
            "SETUPTOOLS_EXT_SUFFIX": f".cp{digits}-win_amd64.pyd",
        }
        shutil.copy(build_wheel(source, "windows", version, flags, **target), DIST)


def compile_for_macos(source: Path) -> None:
    """Compiles the tests and examples too, but links only the command."""
    version = PYTHONS[-1]
    for processor, platform in [("x86_64", "osx-64"), ("aarch64", "osx-arm64")]:
        headers = conda(platform, platform, f"python={version}") / f"include/python{version}"
        build = WORK / f"build-{platform}"
        flags = [
            "-GNinja",
            "-DCMAKE_CXX_FLAGS_RELEASE=-O1",
            "-DFETCHCONTENT_SOURCE_DIR_GOOGLETEST=/usr/src/googletest",
            "-DFETCHCONTENT_TRY_FIND_PACKAGE_MODE=NEVER",
            "-DGRIDWALK_PYTHON=ON",
            f"-DPython_EXECUTABLE={build_python(version)}",
            f"-DPython_INCLUDE_DIR={headers}",
        ]
        settings = with_zig(f"{processor}-macos.13.3")
        run("cmake", "-S", source, "-B", build, *flags, **settings)
        targets = output_of("ninja", "-C", build, "-t", "targets", "all")
        objects = re.findall(r"^(\S+\.cpp\.o):", targets, re.MULTILINE)
        run("ninja", "-C", build, "-k0", "gridwalk_command", *objects, **settings)


def main(goals: list[str]) -> None:
    makers = {
        "linux": make_linux_wheels,
        "windows": make_windows_wheels,
        "macos": compile_for_macos,
    }
    if not set(goals) <= {"sdist", *makers}:
        sys.exit(__doc__)
    systems = [system for system in makers if system in (goals or ["linux", "windows"])]
    if systems and not shutil.which("micromamba"):
        sys.exit("The wheels need micromamba: see https://mamba.readthedocs.io")
    if not goals:
        shutil.rmtree(DIST, ignore_errors=True)
    source = unpack(make_sdist())
    for system in systems:
        makers[system](source)


if __name__ == "__main__":
    main(sys.argv[1:])
