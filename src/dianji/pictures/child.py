"""The process that `preparing` starts: one call of `fitting`, from standard input to output."""

import pickle
import sys

from dianji.core.errors import Invalid
from dianji.pictures import fitting


def main() -> None:
    function, arguments = pickle.load(sys.stdin.buffer)
    try:
        answer = getattr(fitting, function)(*arguments)
    except Invalid as problem:
        answer = (problem.code, problem.detail)
    except MemoryError:
        sys.exit(2)
    pickle.dump(answer, sys.stdout.buffer)


if __name__ == "__main__":
    main()
