! Scalars of several types, in loops, branches and calls, for the test in Flang.
module numerics
  implicit none
  type :: point
    real(8) :: x, y
  end type
contains
  integer function collatz(start)
    integer, intent(in) :: start
    integer(8) :: value
    integer :: steps
    value = start
    steps = 0
    do while (value /= 1)
      if (mod(value, 2_8) == 0) then
        value = value / 2
      else
        value = 3 * value + 1
      end if
      steps = steps + 1
    end do
    collatz = steps
  end function

  integer function gcd(first, second)
    integer, value :: first, second
    integer :: rest
    do
      if (second == 0) exit
      rest = mod(first, second)
      first = second
      second = rest
    end do
    gcd = first
  end function

  real(8) function trace_of_square(matrix)
    real(8), intent(in) :: matrix(:, :)
    real(8) :: total, term
    integer :: i, j
    total = 0
    do i = 1, size(matrix, 1)
      do j = 1, size(matrix, 2)
        term = matrix(i, j) * matrix(j, i)
        if (term > 20) term = -term
        total = total + term
      end do
    end do
    trace_of_square = total
  end function

  integer function escape_time(at)
    type(point), intent(in) :: at
    complex(8) :: z, c
    logical :: escaped
    integer :: trip
    c = cmplx(at%x, at%y, 8)
    z = 0
    escaped = .false.
    do trip = 1, 50
      z = z * z + c
      escaped = real(z)**2 + aimag(z)**2 > 4
      if (escaped) exit
    end do
    escape_time = merge(trip, -1, escaped)
  end function

  real(8) function smooth(a, b)
    real(8), intent(in) :: a, b
    real(8) :: mean, gap
    mean = (a + b) / 2
    gap = a - b
    mean = mean + gap * gap
    smooth = mean
  end function

  subroutine swap(a, b)
    integer, intent(inout) :: a, b
    integer :: kept
    kept = a
    a = b
    b = kept
  end subroutine
end module

program main
  use numerics
  implicit none
  real(8) :: matrix(4, 4)
  integer :: i, j, low, high, score
  do i = 1, 4
    do j = 1, 4
      matrix(i, j) = i * j - j
    end do
  end do
  low = 27
  high = 1071
  call swap(low, high)
  score = 0
  do i = 1, 9
    select case (mod(i, 3))
    case (0)
      score = score + collatz(i)
    case (1)
      score = score * 2
    case default
      score = score - gcd(low, 3 * i)
    end select
  end do
  print *, low, high, score, collatz(high), trace_of_square(matrix)
  print *, escape_time(point(0.4d0, 0.3d0)), escape_time(point(0d0, 0d0)), smooth(1d0, 4d0)
end program
