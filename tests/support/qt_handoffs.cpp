// Linked into the programs of the preset `threads`. Qt is not built with TSan, which therefore cannot see
// that Qt's queues order what they carry. This says so, for the two that Trainyard uses.

#include <QObject>
#include <QThreadPool>

#include <sanitizer/tsan_interface.h>

#include <functional>
#include <sched.h>

#define START "_ZN11QThreadPool5startESt8functionIFvvEEi"
#define INVOKE                                                                                               \
    "_ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv"

using Slot = QtPrivate::QSlotObjectBase;

void realStart(QThreadPool* pool, std::function<void()> task, int priority) asm("__real_" START);
void start(QThreadPool* pool, std::function<void()> task, int priority) asm("__wrap_" START);
bool realInvoke(QObject* object, Slot* slot, Qt::ConnectionType type, void* result) asm("__real_" INVOKE);
bool invoke(QObject* object, Slot* slot, Qt::ConnectionType type, void* result) asm("__wrap_" INVOKE);

namespace {

struct OrderedSlot : Slot {
    explicit OrderedSlot(Slot* wrapped) : Slot(act), inner(wrapped) {}

    static void act(int what, Slot* base, QObject* receiver, void** arguments, bool* /*equal*/)
    {
        auto* self = static_cast<OrderedSlot*>(base);
        __tsan_acquire(self);
        if (what == Call) {
            self->inner->call(receiver, arguments);
            // The sender may be the last to let go of it.
            __tsan_release(self);
        } else if (what == Destroy) {
            self->inner->destroyIfLastRef();
            delete self;
        }
    }

    Slot* inner;
};

} // namespace

void start(QThreadPool* pool, std::function<void()> task, int priority)
{
    auto* held = new std::function<void()>(std::move(task));
    __tsan_release(held);
    realStart(
        pool,
        [held] {
            __tsan_acquire(held);
            (*held)();
            delete held;
        },
        priority);
}

bool invoke(QObject* object, Slot* slot, Qt::ConnectionType type, void* result)
{
    auto* ordered = new OrderedSlot(slot);
    __tsan_release(ordered);
    return realInvoke(object, ordered, type, result);
}

// QProcess starts a child that shares the engine's memory. TSan would note there that it has been forked, and
// stop watching the engine. This goes around it, and gives the child a copy.
extern "C" int realClone(int (*work)(void*), void* stack, int flags, void* argument, ...) asm("__clone");
extern "C" int cloneApart(int (*work)(void*), void* stack, int flags, void* argument,
                          int* pidfd) asm("clone");

int cloneApart(int (*work)(void*), void* stack, int flags, void* argument, int* pidfd)
{
    return realClone(work, stack, flags & ~CLONE_VM, argument, pidfd);
}
