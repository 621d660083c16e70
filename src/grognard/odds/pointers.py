"""Lets the sampler treat the fight's arrays as bare pointers, which saves about a third of its time.

An array access checks for a negative index, and any store might change any array, so the compiler loads
everything again after it. A pointer has no check, and a fixed one is promised not to change.
"""

import operator
from typing import Any

from numba import types
from numba.extending import intrinsic, models, overload, register_model

from grognard.engine import layout
from grognard.odds import sample_kernel


class _Fixed(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__("fixed int32*")


class _FixedModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, manager.lookup(types.int32).get_data_type().as_pointer())


def _data(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return context.make_array(signature.args[0])(context, builder, arguments[0]).data


def _invariant_load(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    load = builder.load(builder.gep(arguments[0], [arguments[1]], inbounds=True))
    load.set_metadata("invariant.load", builder.module.add_metadata([]))
    return load


def teach_numba(options: dict[str, Any]) -> list[Any]:
    """Gives the functions that now have a compiled meaning of their own."""
    register_model(_Fixed)(_FixedModel)
    changing = intrinsic(lambda context, array: (types.CPointer(array.dtype)(array), _data))
    fixed = intrinsic(lambda context, array: (_Fixed()(array), _data))
    load = intrinsic(lambda context, cells, index: (types.int32(cells, types.intp), _invariant_load))

    def size(cells: Any) -> Any:
        return (lambda cells: cells[0]) if isinstance(cells, types.Array) else lambda cells: load(cells, layout.SIZE)

    def item(cells: Any, index: Any) -> Any:
        return (lambda cells, index: load(cells, index)) if isinstance(cells, _Fixed) else None

    meanings: dict[Any, Any] = {
        sample_kernel.changing: lambda array: lambda array: changing(array),
        sample_kernel.fixed: lambda array: lambda array: fixed(array),
        layout.size: size,
        operator.getitem: item,
    }
    for function, meaning in meanings.items():
        overload(function, jit_options=options, strict=False)(meaning)
    return list(meanings)
