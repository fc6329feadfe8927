package errno

import "syscall"

func numbers() map[string]syscall.Errno {
	return map[string]syscall.Errno{
		"EACCES": syscall.EACCES, "EAGAIN": syscall.EAGAIN, "EBADF": syscall.EBADF, "EBUSY": syscall.EBUSY, "ECHILD": syscall.ECHILD,
		"EEXIST": syscall.EEXIST, "EINTR": syscall.EINTR, "EINVAL": syscall.EINVAL, "EIO": syscall.EIO, "EISDIR": syscall.EISDIR,
		"ELOOP": syscall.ELOOP, "EMFILE": syscall.EMFILE, "ENOENT": syscall.ENOENT, "ENOMEM": syscall.ENOMEM, "ENOSPC": syscall.ENOSPC,
		"ENOSYS": syscall.ENOSYS, "ENOTDIR": syscall.ENOTDIR, "ENOTEMPTY": syscall.ENOTEMPTY, "ENOTSUP": syscall.ENOTSUP, "EPERM": syscall.EPERM,
		"EPIPE": syscall.EPIPE, "ERANGE": syscall.ERANGE, "EROFS": syscall.EROFS, "ESPIPE": syscall.ESPIPE, "ETIMEDOUT": syscall.ETIMEDOUT,
		"EXDEV": syscall.EXDEV,
	}
}
