package dev.ballast.loadbalance;

/** See also {@link RcbModelTest}. */
class RcbTest extends GeometricContract {
  RcbTest() {
    super(Method.RCB);
  }
}
