"""The judge of one exercise: a solution in, a scorecard out."""

from collections.abc import Sequence
from hashlib import sha256
from typing import Self

from msgspec.structs import replace

from golfbed._errors import JudgeError, UsageError, did_you_mean
from golfbed._execution import lane
from golfbed._execution.engines import source_name
from golfbed._execution.runner import BuildFailed, Program, Runner
from golfbed._execution.toolchain import Toolchain, probe
from golfbed._judging.assessment import Assessor, describe_death
from golfbed._judging.diagnosis import is_costly
from golfbed._judging.examination import Examination, Result
from golfbed._judging.exhibit import printable
from golfbed._judging.explanation import again, explain, remarks
from golfbed._judging.memory import Memory
from golfbed._judging.options import Observer, Options, unobserved
from golfbed._judging.suite import Suite
from golfbed._judging.trial import Trial, prepare
from golfbed._model.exercise import Case, Exercise, Limits
from golfbed._model.scorecard import Progress, Scorecard
from golfbed._model.solution import Solution
from golfbed._workspace.source import MAX_SOURCE_BYTES, Source, scored_source, source_text
from golfbed._workspace.store import Store
from golfbed._workspace.workspace import Workspace

Judged = tuple[Scorecard, Result]


class Judge:
    def __init__(self, workspace: Workspace, exercise: Exercise, observer: Observer = unobserved) -> None:
        self.workspace, self.exercise, self.observer = workspace, exercise, observer
        self.store = Store(workspace, exercise)
        self.suite = Suite(workspace, exercise)
        self._toolchains: dict[str, Toolchain] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.suite.close()

    def toolchain(self, solution: Solution) -> Toolchain:
        if solution.language_name not in self._toolchains:
            self._toolchains[solution.language_name] = probe(solution.language, self.workspace.root)
        return self._toolchains[solution.language_name]

    def memory(self, solution: Solution) -> Memory:
        return Memory(self.exercise, solution, self.toolchain(solution).version)

    def program(self, solution: Solution, *, untouched: bool = False) -> Program:
        code = scored_source(solution, untouched=untouched).code
        return prepare(self.workspace.root, self.exercise, solution.language, code, solution.form)

    def trial(
        self, solution: Solution, program: Program, *, jobs: int = 1, limits: Limits | None = None
    ) -> Trial:
        """Raises BuildFailed for a source that does not compile."""
        spec = self.exercise.spec
        runner = Runner(program, limits or spec.limits, images=spec.output == "image", jobs=jobs)
        assessor = Assessor(
            self.exercise,
            self.suite.checker,
            program,
            strict=solution.strict,
            variant=solution.variant,
            limits=limits,
        )
        return Trial(runner, assessor, self.suite.with_answer)

    def under(self, solution: Solution, options: Options) -> Solution:
        """The solution with the rules that the user asks for, on top of its own."""
        variant, variants = options.variant or solution.variant, self.exercise.spec.variants
        if variant and variant not in variants:
            hint = did_you_mean(variant, variants)
            raise UsageError(f"{solution.name}: {self.exercise.slug} has no variant {variant!r}. {hint}")
        form = (options.form or solution.form) if solution.language.engine == "python" else None
        return replace(solution, strict=solution.strict or options.strict, variant=variant, form=form)

    def judge_all(self, solutions: Sequence[Solution], options: Options) -> list[Scorecard]:
        """Sampling keeps all cores busy by itself. Other exercises get a core for each solution."""
        if options.jobs == 1 or len(solutions) < 2 or self.suite.hooks.has("laws"):
            return [self.judge(solution, options) for solution in solutions]
        from concurrent.futures import ThreadPoolExecutor

        each = replace(options, jobs=max(1, options.jobs // len(solutions)))
        with ThreadPoolExecutor(options.jobs) as pool:
            try:
                return list(pool.map(lambda solution: self.judge(solution, each), solutions))
            except BaseException:
                with lane.interrupting():
                    pool.shutdown(cancel_futures=True)
                raise

    def current_verdicts(self, solutions: Sequence[Solution], options: Options) -> list[Scorecard]:
        """Judges only those whose source, rules, language or exercise have changed."""
        known = [self.memory(self.under(solution, options)).verdict() for solution in solutions]
        stale = [solution for solution, card in zip(solutions, known, strict=True) if card is None]
        new = iter(self.judge_all(stale, options))
        return [
            replace(card, name=printable(solution.name), again=again(self.exercise, solution, card, options))
            if card
            else next(new)
            for solution, card in zip(solutions, known, strict=True)
        ]

    def judge(self, solution: Solution, options: Options) -> Scorecard:
        solution = self.under(solution, options)
        source = scored_source(solution)
        card = self._blank_card(solution, source, options)
        if len(solution.content) > MAX_SOURCE_BYTES:
            message = f"past the source limit of {MAX_SOURCE_BYTES >> 10} KB"
            return replace(
                card, status="limit", message=message, bytes=solution.size, chars=solution.size, notes=()
            )
        if problem := self.toolchain(solution).problem:
            return replace(card, status="skipped", message=problem)
        memory = self.memory(solution)
        try:
            card, result = self._examine(solution, card, options, memory)
            if self._deserves_untouched(solution, source, result):
                card, result = self._try_untouched(solution, options, memory, result) or (card, result)
        except JudgeError as error:
            return replace(card, status="error", message=printable(str(error)))
        card = replace(card, again=again(self.exercise, solution, card, options))
        return memory.record(card, result, options) if options.remember else card

    def _blank_card(self, solution: Solution, source: Source, options: Options) -> Scorecard:
        return Scorecard(
            exercise=self.exercise.slug,
            name=printable(solution.name),
            language=solution.language_name,
            status="error",
            bytes=len(source.code),
            chars=len(source_text(source.code)),
            notes=source.notes,
            language_version=self.toolchain(solution).version,
            strict=solution.strict,
            variant=solution.variant,
            seed=options.seed,
            sha256=sha256(source.code).hexdigest(),
        )

    def _examine(self, solution: Solution, card: Scorecard, options: Options, memory: Memory) -> Judged:
        def report(activity: str, done: int = 0, total: int = 0) -> None:
            self.observer(Progress(card.name, activity, done, total))

        def cannot_start(cause: str) -> Judged:
            return replace(card, status="crashed", message=printable(cause)), Result("crashed")

        report("starting")
        program = self.program(solution, untouched=card.untouched)
        if program.python and program.python.syntax_error:
            return cannot_start(program.python.syntax_error)
        try:
            trial = self.trial(solution, program, jobs=options.jobs)
        except BuildFailed as failed:
            cause = describe_death(failed.run).replace(source_name(solution.language), solution.name)
            return cannot_start(f"it does not compile: {cause}")
        with trial:
            first = memory.failed_cases() if options.remember and not options.replay else []
            cases = self.suite.cases(options, strict=solution.strict, first=first)
            result = Examination(self.suite, trial, options, solution.strict, report).run(cases)
            failure, message = None, result.message
            if result.diagnosis:
                report("shrinking")
                failure, message = explain(self.suite, trial, result.diagnosis, card.name, options)
            unprotected = trial.runner.unprotected
        notes = [*card.notes, *remarks(program, result, options)]
        failed_case = result.diagnosis.failure if result.diagnosis and options.explain else None
        if failed_case and not is_costly(failed_case) and not failed_case.run.misuse:
            notes += self._hints(solution, program, [failed_case.case, *cases])
        return replace(
            card,
            status=result.status,
            message=printable(message),
            cases=result.passed,
            total_cases=len(cases),
            seconds=result.seconds,
            form=program.form,
            notes=tuple(map(printable, notes)),
            failure=failure,
            fit=result.fit,
            unprotected=unprotected,
        ), result

    def _hints(self, solution: Solution, program: Program, cases: Sequence[Case]) -> list[str]:
        """Other rules under which all the cases pass."""
        others = {
            f"with --variant {name}": (replace(solution, variant=name), program)
            for name in self.exercise.spec.variants
            if name != solution.variant
        }
        if solution.variant:
            others["without --variant"] = replace(solution, variant=None), program
        if program.python and program.python.either_form and not solution.form:
            other = replace(program, form="program" if program.form == "function" else "function")
            others[f"with --form {other.form}"] = solution, other
        for flag, (rules, candidate) in others.items():
            with self.trial(rules, candidate) as trial:
                if trial.first_failure(cases, "hint") is None:
                    return [f"Hint: it passes {flag}."]
        return []

    @staticmethod
    def _deserves_untouched(solution: Solution, source: Source, result: Result) -> bool:
        """A solution that fails by chance, or slowly, gets no second try for a mere final newline."""
        steady = result.diagnosis is None or result.diagnosis.chance == 1
        if result.status in ("passed", "biased") or source.code == solution.content or not steady:
            return False
        return b"\r" in solution.content or result.status in ("wrong", "crashed")

    def _try_untouched(
        self, solution: Solution, options: Options, memory: Memory, earlier: Result
    ) -> Judged | None:
        if earlier.diagnosis:
            try:
                with self.trial(solution, self.program(solution, untouched=True)) as trial:
                    if not trial.replay(earlier.diagnosis.failure).passed:
                        return None
            except BuildFailed:
                return None
        source = Source(
            solution.content, ("Scored as saved, line ends included: only the untouched file passes.",)
        )
        card = replace(self._blank_card(solution, source, options), untouched=True)
        card, result = self._examine(solution, card, replace(options, explain=False), memory)
        return (card, result) if result.status == "passed" else None
