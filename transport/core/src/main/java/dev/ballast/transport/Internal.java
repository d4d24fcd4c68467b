package dev.ballast.transport;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Marks a class or a method that is public only so that Ballast's other packages can use it. It is
 * not API: any release may change or remove it.
 */
@Documented
@Target({ElementType.TYPE, ElementType.METHOD})
public @interface Internal {}
